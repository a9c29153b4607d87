//go:build !unix

package walk

import "io/fs"

// Here a drive that is away takes its whole root with it, so its number is not needed.
func device(fs.FileInfo) int64 { return 0 }
