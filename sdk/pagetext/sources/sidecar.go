package sources

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/descry-project/descry/sdk/pagetext"
)

func readSidecar(file string, content []byte) ([]pagetext.Passage, error) {
	content, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content)
	if err != nil || len(bytes.TrimSpace(content)) == 0 {
		return nil, err
	}
	switch strings.ToLower(path.Ext(file)) {
	case ".xmp":
		return readXMP(content)
	case ".json":
		return readJSON(content)
	}
	if bytes.IndexByte(content, 0) >= 0 {
		return nil, errors.New("it is not text: save it as UTF-8")
	}
	// A file of numbers holds boxes for a detector.
	if len(bytes.Trim(content, "0123456789.-e \t\r\n")) == 0 {
		return nil, nil
	}
	return passage(pagetext.Caption, string(content)), nil
}

// readJSON reads Google Takeout's description, and the caption of data sets. Any other JSON says nothing.
func readJSON(content []byte) ([]pagetext.Passage, error) {
	var fields struct{ Description, Caption string }
	if err, malformed := errors.AsType[*json.SyntaxError](json.Unmarshal(content, &fields)); malformed {
		return nil, fmt.Errorf("it is not valid JSON: %w", err)
	}
	return passage(pagetext.Caption, cmp.Or(fields.Description, fields.Caption)), nil
}

const dublinCore = "http://purl.org/dc/elements/1.1/"

var xmpSources = map[xml.Name]pagetext.Source{
	{Space: dublinCore, Local: "description"}:                                             pagetext.Caption,
	{Space: dublinCore, Local: "title"}:                                                   pagetext.Title,
	{Space: "http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/", Local: "AltTextAccessibility"}: pagetext.Alt,
}

// readXMP takes each field as an attribute, as text, or as a list of languages.
func readXMP(content []byte) (passages []pagetext.Passage, err error) {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return passages, nil
		}
		start, _ := token.(xml.StartElement)
		for _, attribute := range start.Attr {
			if source, wanted := xmpSources[attribute.Name]; wanted {
				passages = append(passages, passage(source, attribute.Value)...)
			}
		}
		if source, wanted := xmpSources[start.Name]; wanted {
			var field struct {
				Text      string `xml:",chardata"`
				Languages []struct {
					Text     string `xml:",chardata"`
					Language string `xml:"lang,attr"`
				} `xml:"Alt>li"`
			}
			err = decoder.DecodeElement(&field, &start)
			passages = append(passages, passage(source, field.Text)...)
			for _, item := range field.Languages {
				passages = append(passages, inLanguage(item.Language, passage(source, item.Text))...)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("it is not valid XMP: %w", err)
		}
	}
}

func inLanguage(tag string, passages []pagetext.Passage) []pagetext.Passage {
	language, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(tag)), "_", "-"), "-")
	for i := range passages {
		passages[i].Foreign = !slices.Contains([]string{"", "x", "en", "und"}, language)
	}
	return passages
}
