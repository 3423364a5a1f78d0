# Read by the x86-64 assembler ahead of g++'s output. It writes out the step hook of hooks.cpp in
# place of each call of it, taking the lanes of counts.hpp in turn. The counts are the same.
# A call would have spoilt %rax and the flags anyway.

.set .Lassay_turn, 0

.macro assay_step lane
    movq assayCounts@GOTTPOFF(%rip), %rax
    subq $1, %fs:8*\lane(%rax)
    jns .Lassay_step\@
    callq assayCountSlowly\lane
.Lassay_step\@:
.endm

.macro call target:vararg
.ifc "\target","*__sanitizer_cov_trace_pc@GOTPCREL(%rip)"
    .irp lane,0,1,2,3,4,5,6,7
        .if .Lassay_turn == \lane
            assay_step \lane
        .endif
    .endr
    .set .Lassay_turn, (.Lassay_turn + 1) % 8
.else
    callq \target
.endif
.endm
