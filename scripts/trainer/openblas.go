//go:build openblas

package main

// #cgo LDFLAGS: -lopenblas
// #include <cblas.h>
import "C"

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/blas/gonum"
)

// openBLAS puts OpenBLAS's matrix product under gonum, which makes training several times quicker.
type openBLAS struct{ gonum.Implementation }

func init() {
	C.openblas_set_num_threads(1)
	blas32.Use(openBLAS{})
}

func (openBLAS) Sgemm(turnA, turnB blas.Transpose, m, n, k int, alpha float32, a []float32, lda int, b []float32, ldb int, beta float32, c []float32, ldc int) {
	turns := map[blas.Transpose]C.enum_CBLAS_TRANSPOSE{blas.NoTrans: C.CblasNoTrans, blas.Trans: C.CblasTrans}
	C.cblas_sgemm(C.CblasRowMajor, uint32(turns[turnA]), uint32(turns[turnB]), C.blasint(m), C.blasint(n), C.blasint(k),
		C.float(alpha), (*C.float)(&a[0]), C.blasint(lda), (*C.float)(&b[0]), C.blasint(ldb), C.float(beta), (*C.float)(&c[0]), C.blasint(ldc))
}
