package native

import (
	"context"
	"time"

	"github.com/hashicorp/go-hclog"
	goplugin "github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/descry-project/descry/sdk/plugin"
)

// Serve answers the host's requests, and returns when the host has finished or
// died. The program should then exit.
func Serve(handler plugin.Handler) {
	goplugin.Serve(&goplugin.ServeConfig{
		HandshakeConfig: handshake,
		Plugins:         goplugin.PluginSet{serviceName: &service{handler: handler}},
		Logger:          hclog.NewNullLogger(),
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options, grpc.MaxRecvMsgSize(plugin.MaxMessageSize+framing))...)
		},
	})
}

func (s *service) GRPCServer(_ *goplugin.GRPCBroker, server *grpc.Server) error {
	// go-plugin leaves a plugin running when its host is killed. The lifeline
	// breaks then, and the timer covers a host that died before opening it.
	orphaned := time.AfterFunc(startLimit, server.Stop)
	lifeline := func(_ any, stream grpc.ServerStream) error {
		orphaned.Stop()
		<-stream.Context().Done()
		orphaned.Reset(0)
		return nil
	}
	server.RegisterService(&grpc.ServiceDesc{
		ServiceName: serviceName,
		Methods:     []grpc.MethodDesc{{MethodName: callMethod, Handler: s.call}},
		Streams:     []grpc.StreamDesc{{StreamName: lifelineMethod, Handler: lifeline, ServerStreams: true, ClientStreams: true}},
	}, nil)
	return nil
}

//nolint:revive // gRPC fixes the order of the parameters.
func (s *service) call(_ any, ctx context.Context, receive func(any) error, _ grpc.UnaryServerInterceptor) (any, error) {
	var request wrapperspb.BytesValue
	if err := receive(&request); err != nil {
		return nil, err
	}
	reply, err := plugin.Answer(ctx, s.handler, request.GetValue())
	return wrapperspb.Bytes(reply), err
}
