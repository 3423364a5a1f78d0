- name: pipe
  input: "echo one two three | wc -w\n"
  output: "3\n"
- name: long_pipe
  input: "seq 100000 | sort -rn | head -n 1\n"
  output: "100000\n"
- name: redirect
  input: "echo saved > note.txt\necho read back:\ncat note.txt\n"
  output: "read back:\nsaved\n"
- name: overwrite
  run: echo a much longer line > note.txt && echo 'echo short > note.txt' | ./shell && cat note.txt
  output: "short\n"
