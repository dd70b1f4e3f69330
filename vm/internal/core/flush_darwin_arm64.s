#include "textflag.h"

TEXT invalidate<>(SB), NOSPLIT, $0-0
	JMP libc_sys_icache_invalidate(SB)

TEXT ·icacheInvalidate(SB), NOSPLIT, $0-8
	MOVD $invalidate<>(SB), R0
	MOVD R0, ret+0(FP)
	RET
