package plugin_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/descry-project/descry/sdk/plugin"
)

// brightness is a plugin that averages the bytes of its first tensor.
type brightness struct{}

func (brightness) Handle(_ context.Context, request plugin.Request) (plugin.Reply, error) {
	if len(request.Tensors) == 0 {
		return plugin.Reply{}, plugin.ErrUnsupported
	}
	var mean float32
	for _, value := range request.Tensors[0].Data {
		mean += float32(value) / float32(len(request.Tensors[0].Data))
	}
	return plugin.Reply{Tensors: []plugin.Tensor{plugin.FloatTensor("mean", []int64{1}, []float32{mean})}}, nil
}

func Example() {
	send := func(request []byte) ([]byte, error) {
		return plugin.Answer(context.Background(), brightness{}, request)
	}
	pixels := plugin.Tensor{Name: "pixels", Element: plugin.Uint8, Shape: []int64{1, 1, 3}, Data: []byte{30, 60, 90}}
	reply, _ := plugin.Call(plugin.Request{Tensors: []plugin.Tensor{pixels}}, send)
	fmt.Println(reply.Tensors[0].Floats())

	_, err := plugin.Call(plugin.Request{}, send)
	fmt.Println(err)
	// Output:
	// [60] <nil>
	// the plugin does not serve this kind of request
}

func receive(answer string) (plugin.Reply, error) {
	return plugin.Call(plugin.Request{}, func([]byte) ([]byte, error) { return []byte(answer), nil })
}

func withTensor(element, shape, data string) string {
	return fmt.Sprintf(`{"contract":1,"later":true,"reply":{"tensors":[{"name":"x","element":%q,"shape":%s}]}}`+"\n%s", element, shape, data)
}

func TestVersionOneStaysReadable(t *testing.T) {
	reply, err := receive(withTensor("float32", "[1]", "\x00\x00\xc0\x3f"))
	if err != nil {
		t.Fatal(err)
	}
	if values, err := reply.Tensors[0].Floats(); err != nil || len(values) != 1 || values[0] != 1.5 {
		t.Errorf("got %v, %v; want [1.5]", values, err)
	}
}

var badAnswers = map[string]string{
	"":                               "malformed",
	`{"contract":1}`:                 "no reply",
	`{"contract":2,"reply":[]}`:      "version 2",
	`{"reply":{}}`:                   "version 0",
	withTensor("uint8", "[2]", "a"):  "ends inside",
	withTensor("uint8", "[1]", "ab"): "1 bytes after",
	withTensor("text", "[1]", "a"):   "unknown element",
	withTensor("uint8", "[-1]", ""):  "negative",
	withTensor("int64", "[4294967296,4294967296]", ""): "over",
}

func TestBadAnswersAreRefused(t *testing.T) {
	for answer, cause := range badAnswers {
		if _, err := receive(answer); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want an error about %q", answer, err, cause)
		}
	}
}

func FuzzAnswer(f *testing.F) {
	f.Add(withTensor("uint8", "[1,2]", "ab"))
	for answer := range badAnswers {
		f.Add(answer)
	}
	f.Fuzz(func(t *testing.T, answer string) {
		reply, err := receive(answer)
		if err != nil {
			return
		}
		_, err = plugin.Call(plugin.Request{Tensors: reply.Tensors}, func([]byte) ([]byte, error) { return []byte(answer), nil })
		if err != nil {
			t.Errorf("tensors that were accepted cannot be sent on: %v", err)
		}
	})
}
