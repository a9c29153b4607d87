package detect

// Strikes weighs a detector's failures since its last success.
type Strikes int

// Out is where a detector is set aside for the rest of a run: after 24 failures in a row, or 3 missed deadlines.
const Out Strikes = 24

// After adds a failure.
func (s Strikes) After(missedDeadline bool) Strikes {
	if missedDeadline {
		return s + Out/3
	}
	return s + 1
}
