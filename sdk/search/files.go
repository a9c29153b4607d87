package search

// A File is what the index knows of a photo without its record.
type File struct {
	ID    string
	Paths []string
	// Taken is the camera's time as the number yyyymmddhhmmss, or 0.
	Taken int64
	// Aspect is the width over the height.
	Aspect float32
}

// Files lists every photo, in the order of indexing.
func (ix *Index) Files() (files []File, err error) {
	ix.mutex.RLock()
	defer ix.mutex.RUnlock()
	defer ix.reportDamage(&err)
	files = make([]File, 0, ix.size())
	for _, n := range ix.live() {
		f := fileEntry(ix.files.at(n))
		files = append(files, File{string(f.id()), f.paths(), int64(f.day())*1e6 + int64(f.clock()), f.aspect()})
	}
	return files, nil
}
