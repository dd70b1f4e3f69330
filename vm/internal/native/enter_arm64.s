#include "textflag.h"

// Go expects back only SP, R28 and R29, which the code leaves alone. Package arm64 says why there is a barrier.
TEXT ·enter(SB), NOSPLIT|NOFRAME, $0-16
	MOVD state+0(FP), R27
	MOVD runtime+8(FP), R16
	ISB  $15
	JMP  (R16)
