"""Templates come compiled, so Jinja's caches, which bring in temporary files and archives, are never used."""

BytecodeCache = FileSystemBytecodeCache = MemcachedBytecodeCache = None
