"""The command line and everything that turns the sources into a site. Only the `longrun` command is public."""
