package supervisor

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// RuntimeName is the native plugin that runs ONNX models.
const RuntimeName = "descry-onnxruntime"

// FindRuntime looks in $DESCRY_RUNTIME, or else beside this executable. It never
// searches the working folder or PATH, where a stranger's file might lie.
func FindRuntime() (string, error) {
	folder := os.Getenv("DESCRY_RUNTIME")
	if folder == "" {
		executable, err := os.Executable()
		if err != nil {
			return "", err
		}
		if executable, err = filepath.EvalSymlinks(executable); err != nil {
			return "", err
		}
		folder = filepath.Dir(executable)
	}
	if !filepath.IsAbs(folder) {
		return "", fmt.Errorf("DESCRY_RUNTIME must be an absolute path, not %q", folder)
	}
	program := filepath.Join(folder, RuntimeName)
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	if _, err := os.Stat(program); err != nil {
		return "", fmt.Errorf("%s is not in %s (scripts/build makes it)", RuntimeName, folder)
	}
	return program, nil
}
