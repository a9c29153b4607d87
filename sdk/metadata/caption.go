package metadata

import (
	"slices"
	"strings"

	"github.com/bep/imagemeta"

	"github.com/descry-project/descry/sdk/pagetext"
)

// Cameras write these where a person has written nothing.
var cameraCaptions = []string{"digital camera", "sony dsc", "dcim", "default", "exif_jpeg", "lead technologies", "created with gimp"}

func firstCaption(candidates ...[]string) string {
	for _, text := range slices.Concat(candidates...) {
		text = pagetext.Tidy(strings.ReplaceAll(text, "\x00", " "))
		isName, _ := ByName(text)
		byCamera := len(text) <= 40 && slices.ContainsFunc(cameraCaptions, func(s string) bool { return strings.Contains(strings.ToLower(text), s) })
		if text != "" && !isName && !byCamera {
			return text
		}
	}
	return ""
}

// captions leaves out a title that repeats the caption.
func (t tags) captions() (caption, title string) {
	caption = firstCaption(t.texts(imagemeta.XMP, "Description"), t.texts(imagemeta.IPTC, "Caption-Abstract"), t.texts(imagemeta.EXIF, "ImageDescription"))
	title = firstCaption(t.texts(imagemeta.XMP, "Title"), t.texts(imagemeta.IPTC, "ObjectName"), t.texts(imagemeta.IPTC, "Headline"))
	if title == caption {
		return caption, ""
	}
	return caption, title
}
