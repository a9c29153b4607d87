package photo_test

import (
	"bytes"
	"compress/zlib"
	"errors"
	"io"
	"os"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/descry-project/descry/sdk/photo"
)

// fill gives every field a value that is not zero, so that a field that the encoding forgets is noticed.
func fill(value reflect.Value, next *int) {
	*next++
	switch value.Kind() {
	case reflect.Struct:
		for _, field := range value.Fields() {
			fill(field, next)
		}
	case reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 2, 2))
		fallthrough
	case reflect.Array:
		for i := range value.Len() {
			fill(value.Index(i), next)
		}
	case reflect.String:
		value.SetString([]string{"sea", "sky", "crème_brûlée"}[*next%3])
	case reflect.Float32:
		value.SetFloat(float64(*next%99+1) / 100)
	case reflect.Uint8:
		value.SetUint(uint64(*next%99 + 1))
	default:
		value.SetInt(int64(*next%99 + 1))
	}
}

func fullRecord() *photo.Record {
	record := new(photo.Record)
	fill(reflect.ValueOf(record).Elem(), new(int))
	record.Mask = photo.NewMask(3, 2, []int32{1, 1, 2, 2, 1, 2})
	record.Measure()
	return record
}

func mustEncode(t rapid.TB, record *photo.Record) []byte {
	encoded, err := record.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func mustDecode(t rapid.TB, encoded []byte) *photo.Record {
	record := new(photo.Record)
	if err := record.UnmarshalBinary(encoded); err != nil {
		t.Fatal(err)
	}
	return record
}

func TestEveryFieldIsEncoded(t *testing.T) {
	if want, got := fullRecord(), mustDecode(t, mustEncode(t, fullRecord())); !reflect.DeepEqual(got, want) {
		t.Errorf("a new field needs a section in encoding.go:\ngot  %+v\nwant %+v", got, want)
	}
}

func TestMasksSurviveEncoding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		record := anyRecord(t)
		if got := mustDecode(t, mustEncode(t, record)); !reflect.DeepEqual(got.Mask, record.Mask) {
			t.Errorf("got %v, want %v", got.Mask, record.Mask)
		}
	})
}

func TestARecordOfTheFirstVersionStillOpens(t *testing.T) {
	encoded, err := os.ReadFile("testdata/version1.record")
	if err != nil {
		t.Fatal(err)
	}
	record := mustDecode(t, encoded)
	got := []any{record.Width, record.Mask.Pixels(), record.Regions[1].Labels, record.Regions[1].Embedding, record.Faces[1].Score}
	if want := []any{5, []int32{1, 1, 2, 2, 1, 2}, []photo.Label{{Concept: "sky", Score: 0.78}, {Concept: "sky", Score: 0.81}}, photo.Embedding{65, 66}, float32(0.9)}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v", got)
	}
}

const headerLength = 5

// repack replaces a record's sections, behind a sound checksum.
func repack(t *testing.T, encoded, sections []byte) []byte {
	out := bytes.NewBuffer(bytes.Clone(encoded[:headerLength]))
	packer := zlib.NewWriter(out)
	if _, err := packer.Write(sections); errors.Join(err, packer.Close()) != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func unpack(t testing.TB, encoded []byte) []byte {
	unpacker, err := zlib.NewReader(bytes.NewReader(encoded[headerLength:]))
	if err != nil {
		t.Fatal(err)
	}
	sections, err := io.ReadAll(unpacker)
	if err != nil {
		t.Fatal(err)
	}
	return sections
}

func TestLaterSectionsAreSkippedAndLaterVersionsRefused(t *testing.T) {
	encoded := mustEncode(t, fullRecord())
	if got := mustDecode(t, repack(t, encoded, append(unpack(t, encoded), 99, 2, 'h', 'i'))); !reflect.DeepEqual(got, fullRecord()) {
		t.Errorf("got %+v", got)
	}
	encoded[headerLength-1]++
	if err := new(photo.Record).UnmarshalBinary(encoded); !errors.Is(err, photo.ErrNewer) {
		t.Errorf("got %v", err)
	}
}

func TestARecordCutShortIsRefused(t *testing.T) {
	encoded := mustEncode(t, fullRecord())
	for length := range encoded {
		if err := new(photo.Record).UnmarshalBinary(encoded[:length]); !errors.Is(err, photo.ErrDamaged) {
			t.Fatalf("%d bytes gave %v", length, err)
		}
	}
}

func FuzzSections(f *testing.F) {
	encoded := mustEncode(f, fullRecord())
	f.Add(unpack(f, encoded))
	f.Fuzz(func(t *testing.T, sections []byte) {
		var record photo.Record
		if record.UnmarshalBinary(repack(t, encoded, sections)) == nil && !reflect.DeepEqual(mustDecode(t, mustEncode(t, &record)).Mask, record.Mask) {
			t.Error("the mask changed when it was stored again")
		}
	})
}
