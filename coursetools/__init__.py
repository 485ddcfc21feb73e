"""The `course` command and the nbgrader plug-ins. docs/architecture.md is the map."""
