package fault

// A program sees only a fault's code. If it catches one and throws that code on, the user should still hear what went
// wrong and where. So the thrower keeps the story of the latest fault until it is plain that the program has dropped it.

// A note is a story that is not written out yet, as most are never asked for.
type note struct {
	Fault
	message []byte
}

// Note is Throw for a fault that the caller takes straight to its catch.
func (t *Thrower) Note(code int32, message []byte) {
	if !t.Witness.Note() {
		t.Story = t.New(code, string(message), nil)
		return
	}
	t.note.Code, t.note.message, t.Story = int64(code), append(t.note.message[:0], message...), &t.note.Fault
}

// Settle writes out a story that has only been noted. That must come before a word is forgotten.
func (t *Thrower) Settle() {
	if t.Story == &t.note.Fault {
		t.Story = &Fault{Code: t.note.Code, Message: string(t.note.message)}
		t.Witness.Recall(t.Story)
	}
}

// Explain gives the message to show if the program throws code next.
func (t *Thrower) Explain(code int32, message string) {
	t.Story = &Fault{Code: int64(code), Message: message}
}

// StoryCode returns the code that has a story, or 0.
func (t *Thrower) StoryCode() int64 {
	if t.Story == nil {
		return 0
	}
	return t.Story.Code
}

// placed tells the story of a fault that happened from one that was only explained.
func (f *Fault) placed() bool { return f.Sites != nil || f.Backtrace != nil || f.Reported != nil }

// Caught is told of a code that the program throws itself. A new throw of a story's code ends that story.
func (t *Thrower) Caught(code int64) {
	if t.StoryCode() != code {
		return
	}
	if t.Settle(); t.Story.placed() && !t.Witness.PassesOn(t.Story) {
		t.Story = nil
	}
}

// Thrown returns the fault for a code that the program throws itself.
func (t *Thrower) Thrown(code int64) *Fault {
	f := &Fault{Code: code}
	switch t.Caught(code); {
	case t.StoryCode() != code:
		f.Message = t.Describe(code)
	case t.Story.placed():
		return t.Story
	default:
		f.Message = t.Story.Message
	}
	t.Witness.Record(f)
	return f
}
