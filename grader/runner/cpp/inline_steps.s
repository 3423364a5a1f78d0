# Read by the x86-64 assembler ahead of g++'s output. It writes out the step hook of hooks.cpp in
# place of each call of it, which halves the time of a tight loop. The counts are the same.
# A call would have spoilt %rax and the flags anyway.

.macro call target:vararg
.ifc "\target","*__sanitizer_cov_trace_pc@GOTPCREL(%rip)"
    movq assayCounts@GOTTPOFF(%rip), %rax
    subq $1, %fs:(%rax)
    jns .Lassay_step\@
    callq assayCountSlowly
.Lassay_step\@:
.else
    callq \target
.endif
.endm
