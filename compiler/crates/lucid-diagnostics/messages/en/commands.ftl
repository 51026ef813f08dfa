### Commands, files and builds.

# E0001(path, reason: note)
unreadable-source = cannot read `{$path}`: {$reason}
