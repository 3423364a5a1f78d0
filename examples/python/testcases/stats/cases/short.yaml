- name: example
  input: "1 2 2 7\n"
  output: |
    mean: 3.00
    median: 2.00
    mode: 2.00
- name: several_lines
  input: "4\n1\n3 2\n"
  contains: "median: 2.50"
- name: nothing
  output: "no numbers\n"
  status: 1
