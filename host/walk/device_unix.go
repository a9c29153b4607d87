//go:build unix

package walk

import (
	"io/fs"
	"syscall"
)

func device(info fs.FileInfo) int64 {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return int64(stat.Dev)
	}
	return 0
}
