package search

import (
	"math"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/photo"
)

// encodeEmbeddings writes the photo's embedding and then each region's, each after its length. Any may be empty.
func encodeEmbeddings(r *photo.Record) []byte {
	data := appendEmbedding(nil, r.Embedding)
	for i := range r.Regions {
		data = appendEmbedding(data, r.Regions[i].Embedding)
	}
	return data
}

// appendEmbedding puts the norm first, to spare each comparison the work.
func appendEmbedding(data []byte, embedding photo.Embedding) []byte {
	if len(embedding) == 0 {
		return appendNumbers(data, 0)
	}
	var squares float64
	for _, value := range embedding {
		squares += float64(value) * float64(value)
	}
	data = order.AppendUint32(appendNumbers(data, uint64(4+len(embedding))), math.Float32bits(float32(math.Sqrt(squares))))
	for _, value := range embedding {
		data = append(data, byte(value))
	}
	return data
}

func readEmbeddings(data cursor, embeddings [][]byte) [][]byte {
	for len(data) > 0 {
		embeddings = append(embeddings, data.text())
	}
	return embeddings
}

// alikeInEmbedding turns a cosine into a degree.
func alikeInEmbedding(a, b []byte) (degree float32, both bool) {
	if len(a) == 0 || len(a) != len(b) {
		return 0, false
	}
	var dot int32
	for i := 4; i < len(a); i++ {
		dot += int32(int8(a[i])) * int32(int8(b[i]))
	}
	cosine := float32(dot) / max(math.Float32frombits(order.Uint32(a))*math.Float32frombits(order.Uint32(b)), 1)
	return 0.7*fuzzy.Ramp(cosine, 0, 0.55) + 0.3*fuzzy.Ramp(cosine, 0.55, 1), true
}
