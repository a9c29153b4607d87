package plugins_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/descry-project/descry/host/analyser"
	"github.com/descry-project/descry/host/internal/corpus"
	"github.com/descry-project/descry/host/plugins/project"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/plugin/manifest"
)

const (
	emptyGo = `package main
import "github.com/descry-project/descry/sdk/plugin"
func detect(*plugin.Photo) (found plugin.Detection, err error) { return }`
	emptyC = `#include "descry.h"
int main(void) { descry_read(); descry_reply(); }`
)

// BenchmarkEmptyPlugin reports a call's time as a share of a photo's analysis. The two alternate, so
// that other work on the machine slows both alike. The photos are small, which makes the share larger.
func BenchmarkEmptyPlugin(b *testing.B) {
	photos, err := filepath.Glob(filepath.Join(corpus.Path(b, "scenes/train/images"), "*.jpg"))
	check(b, err)
	for _, starter := range []struct {
		kind                   manifest.Kind
		language, file, source string
	}{{manifest.Wasm, "go", "detect.go", emptyGo}, {manifest.Wasm, "c", "detect.c", emptyC}, {manifest.Native, "go", "detect.go", emptyGo}} {
		folder := filepath.Join(b.TempDir(), "empty")
		_, err := project.Create(folder, starter.kind, starter.language)
		check(b, err)
		check(b, os.WriteFile(filepath.Join(folder, starter.file), []byte(starter.source), 0o600))
		install(b, folder)
		for _, recogniser := range []photo.Recogniser{photo.Deep, photo.Classic} {
			b.Run(string(starter.kind)+"-"+starter.language+"/"+string(recogniser), func(b *testing.B) { measure(b, recogniser, photos) })
		}
	}
}

func measure(b *testing.B, recogniser photo.Recogniser, photos []string) {
	a, err := analyser.New(recogniser, func(line string) { b.Error(line) })
	corpus.Require(b, err)
	defer a.Close()
	once := func(path string) (analysis, call time.Duration) {
		content, err := os.ReadFile(path)
		check(b, err)
		start := time.Now()
		record, decoded, err := a.File(b.Context(), content)
		check(b, err)
		analysis = time.Since(start)
		if len(a.Detectors.Run(b.Context(), path, decoded.Image, record, nil)) != 1 {
			b.Fatal("the plugin did not answer")
		}
		return analysis, time.Since(start) - analysis
	}
	_, first := once(photos[0])
	var analyses, calls time.Duration
	for i := 0; b.Loop(); i++ {
		analysis, call := once(photos[i*7%len(photos)])
		analyses, calls = analyses+analysis, calls+call
	}
	b.ReportMetric(first.Seconds()*1e3, "ms-first-call")
	b.ReportMetric(calls.Seconds()*1e3/float64(b.N), "ms/call")
	b.ReportMetric(100*calls.Seconds()/analyses.Seconds(), "%added")
}
