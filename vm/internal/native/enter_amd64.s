#include "textflag.h"

// Go's wrapper around an assembly function restores R14 and X15, and the runtime code restores SP and BP.
TEXT ·enter(SB), NOSPLIT|NOFRAME, $0-16
	MOVQ state+0(FP), R15
	MOVQ runtime+8(FP), AX
	JMP  AX
