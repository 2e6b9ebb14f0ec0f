# The upgrade steps of CHANGELOG.md that the last release's examples need. At present they need none.
