version: 1
# The examples contradict themselves on purpose.
exclude:
  - examples/
