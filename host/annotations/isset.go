package annotations

// IsSet reports whether a folder holds VOC files.
func IsSet(folder string) bool {
	_, err := filesOf(folder)
	return err == nil
}
