key: durations
cases: cases.csv
fields: {input: text, expected: seconds}
policies:
  - {id: correct, text: The output is the duration in seconds.}
  - {id: plain, text: The output is a whole number and nothing else.}
rubrics:
  - {id: same-number, policy: correct, type: number}
  - {id: digits-only, policy: plain, type: regex, value: '\A\d+\z'}
