package library

// Photos returns the id of the photo in each file, by path.
func (l *Library) Photos() (map[string]string, error) {
	var path, id string
	ids := map[string]string{}
	err := each(l.db, "SELECT path, photo FROM files", nil, []any{&path, &id}, func() { ids[path] = id })
	return ids, err
}
