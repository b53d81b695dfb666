"""The command line: the group, shared options, the stream loop, and a file to a command."""
