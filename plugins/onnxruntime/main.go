//go:build cgo

// Command descry-onnxruntime is the native plugin that runs ONNX models. It
// loads ONNX Runtime's shared library from the folder that it lies in.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	ort "github.com/yalue/onnxruntime_go"

	"github.com/descry-project/descry/sdk/plugin/native"
)

func main() {
	native.Serve(newServer())
}

func loadLibrary() error {
	executable, err := os.Executable()
	if err != nil {
		return err
	}
	// The library reports to its makers unless this is set before it starts.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return err
	}
	ort.SetSharedLibraryPath(filepath.Join(filepath.Dir(executable), libraryName()))
	if err := ort.InitializeEnvironment(ort.WithLogLevelFatal()); err != nil {
		return fmt.Errorf("loading ONNX Runtime: %w", err)
	}
	return ort.DisableTelemetry()
}

func libraryName() string {
	switch runtime.GOOS {
	case "darwin":
		return "libonnxruntime.1.dylib"
	case "windows":
		return "onnxruntime.dll"
	default:
		return "libonnxruntime.so.1"
	}
}
