// Command export writes timm/resnet18.a1_in1k (Wightman, Touvron and Jégou; Apache-2.0) as
// model.onnx. It downloads the weights from huggingface.co, unless given the path of model.safetensors.
package main

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"time"

	"github.com/descry-project/descry/sdk/plugin/onnx/safetensors"
)

const (
	weightsPath   = "/timm/resnet18.a1_in1k/resolve/main/model.safetensors"
	weightsSHA256 = "80c49dee3da4822c009c5a7fe591e9223c5a2cfcf95a4067ca4dfb5a7b89c612"
	maxWeights    = 64 << 20
)

func main() {
	log.SetFlags(0)
	if err := export(); err != nil {
		log.Fatal(err)
	}
}

func export() error {
	contents, err := fetch()
	if err != nil {
		return err
	}
	if fmt.Sprintf("%x", sha256.Sum256(contents)) != weightsSHA256 {
		return errors.New("the weights have the wrong SHA-256")
	}
	weights, err := safetensors.Parse(contents)
	if err != nil {
		return err
	}
	graph, err := resNet18(weights)
	if err != nil {
		return err
	}
	return os.WriteFile("model.onnx", graph, 0o644)
}

func fetch() ([]byte, error) {
	if len(os.Args) > 1 {
		return os.ReadFile(os.Args[1])
	}
	client := http.Client{Timeout: 10 * time.Minute}
	response, err := client.Get(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co") + weightsPath)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("cannot download the weights: %s", response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, maxWeights))
}
