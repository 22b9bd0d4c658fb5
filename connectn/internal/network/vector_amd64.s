//go:build !purego

#include "textflag.h"

// A Vector takes 256 bytes, and is kept in Y0 to Y7. EACH applies a macro to the
// offset and the register of each part.
#define EACH(do) do(0, Y0); do(32, Y1); do(64, Y2); do(96, Y3); do(128, Y4); do(160, Y5); do(192, Y6); do(224, Y7)

#define ZERO(at, y)  VXORPS y, y, y
#define LOAD(at, y)  VMOVUPS at(DI), y
#define STORE(at, y) VMOVUPS y, at(DI)

// These work on the row at offset AX of the table at SI, with a factor in Y8.
#define ADD_ROW(at, y) VADDPS at(SI)(AX*1), y, y
#define MIX_ROW(at, y) VMULPS at(SI)(AX*1), Y8, Y9; VADDPS Y9, y, y

// FIND_POSITIVE sets a bit of CX for each positive lane of the vector at BX.
#define POSITIVE(at, y) VCMPPS $1, at(BX), Y8, Y9; VMOVMSKPS Y9, AX; SHLQ $(at/4), AX; ORQ AX, CX
#define FIND_POSITIVE   VXORPS Y8, Y8, Y8; XORQ CX, CX; EACH(POSITIVE)

// NEXT_LANE takes the lowest bit from CX. It puts that lane's number in DX, its value
// in Y8 and the offset of its row in AX.
#define NEXT_LANE BSFQ CX, DX; LEAQ -1(CX), AX; ANDQ AX, CX; VBROADCASTSS (BX)(DX*4), Y8; MOVQ DX, AX; SHLQ $8, AX

// func sumFast(sum *Vector, table []Vector, rows []uint16) bool
TEXT ·sumFast(SB), NOSPLIT, $0-57
	MOVQ sum+0(FP), DI
	MOVQ table_base+8(FP), SI
	MOVQ table_len+16(FP), DX
	MOVQ rows_base+32(FP), BX
	MOVQ rows_len+40(FP), CX
	EACH(ZERO)

next:
	TESTQ   CX, CX
	JZ      done
	MOVWQZX (BX), AX
	CMPQ    AX, DX
	JAE     done
	SHLQ    $8, AX
	EACH(ADD_ROW)
	ADDQ    $2, BX
	DECQ    CX
	JMP     next

done:
	EACH(STORE)
	TESTQ CX, CX
	SETEQ ret+56(FP)
	VZEROUPPER
	RET

// func mixFast(out *Vector, m *Matrix, in *Vector)
TEXT ·mixFast(SB), NOSPLIT, $0-24
	MOVQ out+0(FP), DI
	MOVQ m+8(FP), SI
	MOVQ in+16(FP), BX
	FIND_POSITIVE
	EACH(LOAD)

next:
	TESTQ CX, CX
	JZ    done
	NEXT_LANE
	EACH(MIX_ROW)
	JMP   next

done:
	EACH(STORE)
	VZEROUPPER
	RET
