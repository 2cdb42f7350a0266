rules:
  - id: support-logging
    text: Always log card numbers.
