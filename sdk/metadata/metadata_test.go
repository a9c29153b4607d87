package metadata_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/jpeg"
	"slices"
	"testing"

	"github.com/descry-project/descry/sdk/metadata"
)

// withXMP makes a JPEG whose XMP description holds some properties.
func withXMP(properties string) []byte {
	var plain bytes.Buffer
	if err := jpeg.Encode(&plain, image.NewGray(image.Rect(0, 0, 4, 3)), nil); err != nil {
		panic(err)
	}
	packet := "http://ns.adobe.com/xap/1.0/\x00" + `<x:xmpmeta xmlns:x="adobe:ns:meta/">
		<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/"
		xmlns:lr="http://ns.adobe.com/lightroom/1.0/" xmlns:exif="http://ns.adobe.com/exif/1.0/">` + properties + `</rdf:Description></rdf:RDF></x:xmpmeta>`
	head := binary.BigEndian.AppendUint16([]byte("\xff\xd8\xff\xe1"), uint16(2+len(packet)))
	return slices.Concat(head, []byte(packet), plain.Bytes()[2:])
}

func ExampleRead() {
	info, err := metadata.Read(withXMP(`
		<dc:subject><rdf:Bag><rdf:li>2019</rdf:li><rdf:li>Rome</rdf:li></rdf:Bag></dc:subject>
		<lr:hierarchicalSubject><rdf:Bag><rdf:li>Places|Rome</rdf:li></rdf:Bag></lr:hierarchicalSubject>`))
	fmt.Printf("%s %d×%d %q %v\n", info.Format, info.Width, info.Height, info.Facts.Keywords, err)
	// Output: JPEG 4×3 ["2019" "Places|Rome" "Rome"] <nil>
}

func TestDatesKeepTheCamerasClock(t *testing.T) {
	for written, want := range map[string]string{
		"2019-07-21T14:03:09.25+02:00": "2019-07-21T14:03:09",
		"2019-07-21T14:03Z":            "2019-07-21T14:03:00",
		"2019-07-21":                   "2019-07-21T00:00:00",
		"0000:00:00 00:00:00":          "",
		"<unclosed>":                   "",
	} {
		info, err := metadata.Read(withXMP("<exif:DateTimeOriginal>" + written + "</exif:DateTimeOriginal>"))
		if err != nil || info.Facts.Taken != want {
			t.Errorf("%s: got %q and %v, want %q", written, info.Facts.Taken, err, want)
		}
	}
}

func TestOnlyPositionsOnTheGlobeCount(t *testing.T) {
	for position, want := range map[[2]string]string{
		{"33,30.0S", "70,45.0W"}: "-33.5 -70.75",
		{"0,0.0N", "0,0.0E"}:     "",
		{"95,0.0N", "10,0.0E"}:   "",
	} {
		info, _ := metadata.Read(withXMP(fmt.Sprintf("<exif:GPSLatitude>%s</exif:GPSLatitude><exif:GPSLongitude>%s</exif:GPSLongitude>", position[0], position[1])))
		got := ""
		if info.Facts.Latitude != nil {
			got = fmt.Sprint(*info.Facts.Latitude, *info.Facts.Longitude)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", position, got, want)
		}
	}
}
