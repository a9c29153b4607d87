// Package native carries the plugin contract between processes, over
// hashicorp/go-plugin and gRPC. A plugin calls [Serve], and the host [Start].
//
// The service is descry.Plugin, and its messages are google.protobuf.BytesValue:
//
//	rpc Call(BytesValue) returns (BytesValue)                   // a request and its reply
//	rpc Lifeline(stream BytesValue) returns (stream BytesValue) // open while the host lives
package native

import (
	"context"

	goplugin "github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"

	"github.com/descry-project/descry/sdk/plugin"
)

const (
	serviceName    = "descry.Plugin"
	callMethod     = "Call"
	lifelineMethod = "Lifeline"
	// framing is room for the BytesValue around a message.
	framing = 16
)

var handshake = goplugin.HandshakeConfig{
	ProtocolVersion:  plugin.Contract,
	MagicCookieKey:   "DESCRY_PLUGIN",
	MagicCookieValue: "native",
}

// A service adapts both ends to go-plugin.
type service struct {
	goplugin.NetRPCUnsupportedPlugin
	// handler is nil at the host's end.
	handler plugin.Handler
}

func (*service) GRPCClient(_ context.Context, _ *goplugin.GRPCBroker, connection *grpc.ClientConn) (any, error) {
	return connection, nil
}
