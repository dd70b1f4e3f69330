//go:build !darwin && !windows

#include "textflag.h"

// CTR_EL0 has the logarithm of the words in a line: of the data cache at bit 16, and of the instruction cache at bit 0.
TEXT ·flushLines(SB), NOSPLIT|NOFRAME, $0-16
	MOVD start+0(FP), R0
	MOVD end+8(FP), R1
	MRS  CTR_EL0, R2
	MOVD $4, R3

	UBFX $16, R2, $4, R4
	LSL  R4, R3, R4
	NEG  R4, R5
	AND  R0, R5

clean:
	DC  CVAU, R5
	ADD R4, R5
	CMP R1, R5
	BLO clean
	DSB $11     // ish

	AND $15, R2, R4
	LSL R4, R3, R4
	NEG R4, R5
	AND R0, R5

invalidate:
	WORD $0xD50B7525 // ic ivau, x5, for which Go's assembler has no name
	ADD  R4, R5
	CMP  R1, R5
	BLO  invalidate
	DSB  $11
	ISB  $15
	RET
