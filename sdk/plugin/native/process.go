package native

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"
	goplugin "github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/descry-project/descry/sdk/plugin"
)

const (
	// startLimit is how long each end waits for the other to appear.
	startLimit = 30 * time.Second
	// stopLimit is how long a plugin has to end by itself.
	stopLimit = time.Second
)

// ErrCrashed means that the plugin's process ended before it replied.
var ErrCrashed = errors.New("the plugin crashed")

// A Process is a running plugin. It is a [plugin.Handler].
type Process struct {
	command    *exec.Cmd
	client     *goplugin.Client
	connection *grpc.ClientConn
}

// Start runs the program at path, which is fully trusted. It lives until Close,
// or until this process ends.
func Start(path string) (*Process, error) {
	command := exec.Command(path)
	process := &Process{command: command, client: goplugin.NewClient(&goplugin.ClientConfig{
		HandshakeConfig: handshake,
		Plugins:         goplugin.PluginSet{serviceName: &service{}},
		Cmd:             command,
		// Windows gets a TCP port, which other users could reach, in place of a socket file.
		AutoMTLS:         runtime.GOOS == "windows",
		AllowedProtocols: []goplugin.Protocol{goplugin.ProtocolGRPC},
		StartTimeout:     startLimit,
		Logger:           hclog.NewNullLogger(),
	})}
	if err := process.connect(); err != nil {
		process.Close()
		// go-plugin follows its reason with a page of guesses.
		reason, _, _ := strings.Cut(err.Error(), "\n")
		return nil, fmt.Errorf("%s did not start as a plugin: %q", path, strings.TrimRight(reason, ": "))
	}
	return process, nil
}

func (p *Process) connect() error {
	protocol, err := p.client.Client()
	if err != nil {
		return err
	}
	client, isGRPC := protocol.(*goplugin.GRPCClient)
	if !isGRPC {
		return errors.New("it does not speak gRPC")
	}
	p.connection = client.Conn
	lifeline := &grpc.StreamDesc{ServerStreams: true, ClientStreams: true}
	_, err = p.connection.NewStream(context.Background(), lifeline, "/"+serviceName+"/"+lifelineMethod)
	return err
}

// Handle sends a request and waits for the reply, or for ctx to end.
func (p *Process) Handle(ctx context.Context, request plugin.Request) (plugin.Reply, error) {
	return p.Call(ctx, request, plugin.MaxMessageSize)
}

// Call is like Handle, with a lower limit on the reply's size in bytes.
func (p *Process) Call(ctx context.Context, request plugin.Request, maxReply int) (plugin.Reply, error) {
	return plugin.Call(request, func(encoded []byte) ([]byte, error) {
		var reply wrapperspb.BytesValue
		err := p.connection.Invoke(ctx, "/"+serviceName+"/"+callMethod, wrapperspb.Bytes(encoded), &reply, grpc.MaxCallRecvMsgSize(maxReply+framing))
		switch code := status.Code(err); {
		case err == nil:
			return reply.GetValue(), nil
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case code == codes.DeadlineExceeded:
			return nil, context.DeadlineExceeded
		case code == codes.Unavailable, code == codes.Canceled:
			return nil, ErrCrashed
		case code == codes.ResourceExhausted:
			return nil, fmt.Errorf("its reply is over the limit of %d MiB", maxReply>>20)
		}
		return nil, err
	})
}

// Close ends the process, by force if need be, and waits for it.
func (p *Process) Close() {
	if p.command.Process == nil {
		return
	}
	// A plugin that was killed leaves its socket behind.
	if config := p.client.ReattachConfig(); config != nil && config.Addr.Network() == "unix" {
		defer os.Remove(config.Addr.String())
	}
	// go-plugin asks first, and would wait for ever on a frozen process.
	force := time.AfterFunc(stopLimit, func() { _ = p.command.Process.Kill() })
	defer force.Stop()
	p.client.Kill()
}
