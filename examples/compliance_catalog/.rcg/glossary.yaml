version: 1
terms:
  customer: [client, account holder]
  identity document: [ID scan]
  sanctions list: [watch list]
  audit log: [audit trail]
