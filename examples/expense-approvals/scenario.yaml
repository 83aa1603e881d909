# radar simulate scenario.yaml --plugin .
start: 2027-03-04T09:00:00-05:00
organisation: { domains: [corp.example] }
people:
  - email: ada@corp.example
    name: Ada Quill
    radar: true
    settings:
      threshold: 0.5
      autonomy: { send: auto }
      specialists:
        expense-approvals: { on: true, settings: { limit: 500, finance: finance@corp.example } }
  - { email: bo@corp.example, name: Bo Tran }
steps:
  - mail:
      from: bo@corp.example
      to: [ada@corp.example]
      subject: Expenses for the Denver trip
      text: Could you approve my expenses for the Denver trip? They come to $1,240.50.
  - report: asked
  - answer: { user: ada@corp.example, with: "yes" }
  - report: answered
