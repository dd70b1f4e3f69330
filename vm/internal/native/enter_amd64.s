#include "textflag.h"

// Go's wrapper around an assembly function restores R14 and X15, and the runtime code restores SP and BP.
TEXT ·enter(SB), NOSPLIT|NOFRAME, $0-16
	MOVQ state+0(FP), R15
	MOVQ runtime+8(FP), AX
	JMP  AX

TEXT ·signature(SB), NOSPLIT, $0-4
	MOVL $1, AX
	CPUID
	MOVL AX, ret+0(FP)
	RET
