- id: exgen
  name: exgen check
  description: Checks the exercises that use the changed files.
  language: script
  entry: apps/cli/from-checkout check
  # One process gets all files, so that each exercise is checked once.
  require_serial: true
  # An exercise may link to a shared file.
  types_or: [file, symlink]
  types: []
