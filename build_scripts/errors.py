"""A failure that the person running the build can mend."""


class BuildError(Exception):
    """Its message is printed as it is, without a traceback."""
