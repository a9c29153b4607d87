package metadata

import (
	"errors"
	"path"
	"slices"
	"strings"
)

// Causes for passing over a file by its name.
var (
	ErrLitter  = errors.New("hidden, or kept by the system")
	ErrSidecar = errors.New("a sidecar, and not itself a photo")
	ErrVideo   = errors.New("video is not supported")
	ErrRAW     = errors.New("camera RAW is not supported")
)

var litter = []string{"thumbs.db", "desktop.ini", "@eadir", "__macosx", "$recycle.bin", "#recycle", "system volume information", "lost+found"}

// IsLitter reports whether a file or folder of this name is hidden, or is the system's own.
func IsLitter(name string) bool {
	return strings.HasPrefix(name, ".") || slices.ContainsFunc(litter, func(known string) bool { return strings.EqualFold(known, name) })
}

// Names must decide for RAW files, since most would pass for a TIFF of their own thumbnail.
var causes = func() map[string]error {
	byExtension := map[string]error{}
	for cause, extensions := range map[error]string{
		nil:        "jpg jpeg jpe jfif mpo png gif webp tif tiff bmp heic heif hif avif",
		ErrVideo:   "3g2 3gp avi flv m2ts m4v mkv mov mp4 mpeg mpg mts webm wmv",
		ErrRAW:     "3fr arw cr2 cr3 crw dcr dng erf iiq kdc mef mos mrw nef nrw orf pef raf raw rw2 rwl sr2 srf srw x3f",
		ErrSidecar: "aae dop pp3 thm xmp",
	} {
		for extension := range strings.FieldsSeq(extensions) {
			byExtension["."+extension] = cause
		}
	}
	return byExtension
}()

// ByName judges a file by its extension. A photo's is known and gives no cause to skip it. For one not known, ask [Sniff].
func ByName(name string) (known bool, cause error) {
	cause, known = causes[strings.ToLower(path.Ext(name))]
	return known, cause
}
