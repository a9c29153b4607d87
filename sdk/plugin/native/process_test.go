//go:build unix

package native_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/descry-project/descry/sdk/plugin"
	"github.com/descry-project/descry/sdk/plugin/native"
)

// The test binary also plays the plugin, and a host that is to be killed.
func TestMain(m *testing.M) {
	switch {
	case os.Getenv("DESCRY_PLUGIN") != "":
		native.Serve(echo{})
	case os.Getenv("PLAY_HOST") != "":
		process, err := native.Start(os.Args[0])
		if err != nil {
			panic(err)
		}
		fmt.Println(processID(process))
		time.Sleep(time.Minute)
	default:
		m.Run()
	}
}

// echo returns the tensors that it is given, and fails with its process id if there are none.
type echo struct{}

func (echo) Handle(_ context.Context, request plugin.Request) (plugin.Reply, error) {
	if len(request.Tensors) == 0 {
		return plugin.Reply{}, errors.New(strconv.Itoa(os.Getpid()))
	}
	return plugin.Reply{Tensors: request.Tensors}, nil
}

func processID(process *native.Process) int {
	_, failure := process.Handle(context.Background(), plugin.Request{})
	id, err := strconv.Atoi(failure.Error())
	if err != nil {
		panic(failure)
	}
	return id
}

func start(t *testing.T) *native.Process {
	t.Helper()
	process, err := native.Start(os.Args[0])
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(process.Close)
	return process
}

func TestMessagesMayPassTheDefaultLimitOfGRPC(t *testing.T) {
	data := make([]byte, 9<<20)
	data[len(data)-1] = 7
	sent := plugin.Tensor{Name: "large", Element: plugin.Uint8, Shape: []int64{int64(len(data))}, Data: data}
	reply, err := start(t).Handle(t.Context(), plugin.Request{Tensors: []plugin.Tensor{sent}})
	if err != nil || string(reply.Tensors[0].Data) != string(data) {
		t.Fatalf("the tensor did not come back: %v", err)
	}
}

func TestCloseEndsAFrozenPluginAndRemovesItsSocket(t *testing.T) {
	sockets := t.TempDir()
	t.Setenv("TMPDIR", sockets)
	process := start(t)
	id := processID(process)
	if err := syscall.Kill(id, syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	process.Close()
	if err := syscall.Kill(id, 0); !errors.Is(err, syscall.ESRCH) {
		t.Errorf("the process is still there: %v", err)
	}
	if left, _ := os.ReadDir(sockets); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestAPluginEndsWhenItsHostIsKilled(t *testing.T) {
	// The plugin inherits the host's standard input. That is made the writing end
	// of a pipe, which therefore ends when both processes have.
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	host := exec.Command(os.Args[0])
	host.Env, host.Stdin, host.Stdout = append(os.Environ(), "PLAY_HOST=1"), writer, writer
	if err := errors.Join(host.Start(), writer.Close(), reader.SetDeadline(time.Now().Add(20*time.Second))); err != nil {
		t.Fatal(err)
	}
	id, err := bufio.NewReader(reader).ReadString('\n')
	if err := errors.Join(err, host.Process.Kill()); err != nil {
		t.Fatal(err)
	}
	_ = host.Wait() // It reports the kill.
	if _, err := io.ReadAll(reader); err != nil {
		t.Errorf("process %s outlived its host: %v", id, err)
	}
}
