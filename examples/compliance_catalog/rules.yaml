# The checks that a fictional payments firm runs on each customer file. They were written from POLICY.md.
rules:
  - id: KYC-1
    category: onboarding
    text: Verify the customer's identity against a passport or national identity card.
    entities: [client, identity document]
    corner_cases: [expired passport]
    severity: high

  - id: KYC-2
    category: onboarding
    text: Screen the customer against the sanctions list before opening an account.
    depends_on: [KYC-1]
    entities: [account holder, watch list]
    corner_cases: [name in another script]
    severity: critical

  - id: KYC-3
    category: onboarding
    text: Find out who ultimately controls a corporate applicant.
    source: POLICY.md §2.3
    depends_on: [KYC-1]
    entities: [beneficial owner]
    corner_cases: [name in another script]
    severity: high

  - id: KYC-4
    category: onboarding
    text: Give each customer a risk rating.
    depends_on: [KYC-2, KYC-3]
    entities: [risk rating]
    severity: medium

  - id: PAY-1
    category: payments
    text: Block every wire transfer to a sanctioned country.
    depends_on: [KYC-2]
    entities: [wire transfer, sanctions list]
    severity: critical

  - id: PAY-2
    category: payments
    text: Report unusual payments to the compliance officer within 24 hours.
    depends_on: [KYC-4]
    entities: [wire transfer, risk rating]
    severity: high

  - id: PAY-3
    category: payments
    text: Attach the payer's recent statements to each report of an unusual payment.
    source: POLICY.md §3.2
    depends_on: [PAY-2]
    severity: low

  - id: REC-1
    category: records
    text: Keep identity documents for 3 years after the account is closed.
    source: POLICY.md §4.1
    entities: [ID scan]
    corner_cases: [expired passport]
    severity: medium

  - id: LOG-1
    category: records
    text: Always encrypt audit logs.
    entities: [audit log]
    severity: medium

  - id: LOG-2
    category: records
    text: Never encrypt audit logs.
    entities: [audit trail]
    severity: low
