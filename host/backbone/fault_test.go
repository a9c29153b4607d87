package backbone

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/descry-project/descry/host/plugins/supervisor"
	"github.com/descry-project/descry/sdk/plugin"
	"github.com/descry-project/descry/sdk/plugin/native"
)

func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == supervisor.RuntimeName {
		native.Serve(faultyRuntime{})
		return
	}
	m.Run()
	os.RemoveAll(builtRuntime)
}

// What a faultyRuntime does, chosen by the first byte of the pixels.
const (
	behave byte = iota
	crash
	hang
	giveNaN
	giveWrongShape
	giveNothing
)

// A faultyRuntime answers with its process id, and crashes always if the model is a file.
type faultyRuntime struct{}

func (faultyRuntime) Handle(_ context.Context, request plugin.Request) (plugin.Reply, error) {
	tokens, fault := []float32{float32(os.Getpid()), 0}, request.Tensors[0].Data[0]
	if _, err := os.Stat(request.Infer.Model); err == nil {
		fault = crash
	}
	switch fault {
	case behave:
		time.Sleep(5 * time.Millisecond)
	case crash:
		os.Exit(3)
	case hang:
		time.Sleep(time.Hour)
	case giveNaN:
		tokens[1] = float32(math.NaN())
	case giveWrongShape:
		tokens = append(tokens, 0)
	case giveNothing:
		return plugin.Reply{}, nil
	}
	return plugin.Reply{Tensors: []plugin.Tensor{plugin.FloatTensor("tokens", []int64{int64(len(tokens)), 1}, tokens)}}, nil
}

func installRuntime(t *testing.T, program []byte) {
	t.Helper()
	folder := t.TempDir()
	t.Setenv("DESCRY_RUNTIME", folder)
	if err := os.WriteFile(filepath.Join(folder, supervisor.RuntimeName), program, 0o700); err != nil {
		t.Fatal(err)
	}
}

func openFaulty(t *testing.T) *Backbone {
	t.Helper()
	installRuntime(t, must(os.ReadFile(must(os.Executable()))))
	return open(t, filepath.Join(t.TempDir(), "graph"))
}

func provoke(t *testing.T, b *Backbone, fault byte) (map[string][]float32, error) {
	t.Helper()
	pixels := make([]byte, 3*patchSide*patchSide)
	pixels[0] = fault
	return b.Run(t.Context(), patchSide, patchSide, pixels)
}

func TestAFaultCostsOnlyItsOwnPhoto(t *testing.T) {
	b := openFaulty(t)
	b.runtime.Limit = time.Second
	causes := map[byte]string{crash: "crashed", hang: "no answer in 1s", giveNaN: "NaN", giveWrongShape: "shape [3 1]", giveNothing: "no tokens"}
	var callers sync.WaitGroup
	for fault, cause := range causes {
		callers.Go(func() {
			if _, err := provoke(t, b, fault); err == nil || errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), cause) {
				t.Errorf("got %v, want a failure of one photo about %q", err, cause)
			}
		})
		callers.Go(func() {
			for range 10 {
				if _, err := provoke(t, b, behave); err != nil {
					t.Errorf("a sound photo failed: %v", err)
				}
			}
		})
	}
	callers.Wait()
}

func TestAKilledRuntimeIsRestarted(t *testing.T) {
	b := openFaulty(t)
	first := must(provoke(t, b, behave))["tokens"][0]
	if err := must(os.FindProcess(int(first))).Kill(); err != nil {
		t.Fatal(err)
	}
	if second := must(provoke(t, b, behave))["tokens"][0]; second == first {
		t.Error("the killed process answered")
	}
}

func TestARuntimeThatAlwaysCrashesIsUnavailable(t *testing.T) {
	b := openFaulty(t)
	if err := os.WriteFile(b.model, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := provoke(t, b, behave)
	expectUnavailable(t, err, "crashed")
}

func TestARuntimeThatCannotStartIsUnavailable(t *testing.T) {
	for program, cause := range map[string]string{"#!/bin/sh\nexit 1\n": "did not start", "garbage": "exec format error"} {
		installRuntime(t, []byte(program))
		_, err := Open(t.Context(), "unused")
		expectUnavailable(t, err, cause)
	}
	for folder, cause := range map[string]string{t.TempDir(): "is not in", ".": "absolute path"} {
		t.Setenv("DESCRY_RUNTIME", folder)
		_, err := Open(t.Context(), "unused")
		expectUnavailable(t, err, cause)
	}
}

func TestUnfitPixelsAreRefused(t *testing.T) {
	b := openFaulty(t)
	for cause, size := range map[string][3]int{"multiples of 14": {15, 14, 630}, "limit of 4096": {1400, 1400, 0}, "587 bytes": {14, 14, 587}} {
		if _, err := b.Run(t.Context(), size[0], size[1], make([]byte, size[2])); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error about %q", err, cause)
		}
	}
}
