- name: one
  input: "echo hello\n"
  output: "hello\n"
- name: exit
  input: "echo before\nexit\necho after\n"
  output: "before\n"
- name: unknown
  input: "frobnicate\necho still here\n"
  output: "still here\n"
  error: "frobnicate: not found\n"
