package trace

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// maxLine is well above the largest record, which holds one object of at most 3 MB.
const maxLine = 64 << 20

// A Writer is a [Sink] that stores records as JSON, one a line.
type Writer struct {
	buffer  *bufio.Writer
	encoder *json.Encoder
	err     error
}

// NewWriter returns a Writer to w. Call Flush after the last record.
func NewWriter(w io.Writer) *Writer {
	buffer := bufio.NewWriterSize(w, 64<<10)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	return &Writer{buffer: buffer, encoder: encoder}
}

// Observe writes r. After an error it writes nothing more.
func (w *Writer) Observe(r *Record) {
	if w.err == nil {
		w.err = w.encoder.Encode(r)
	}
}

// Flush writes what is buffered, and returns the first error that the Writer met.
func (w *Writer) Flush() error {
	if w.err == nil {
		w.err = w.buffer.Flush()
	}
	return w.err
}

// Scan gives each record of a stored trace to sink. It refuses a trace of a later
// format, and one that was cut short; its errors name the line.
func Scan(r io.Reader, sink Sink) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 0, 64<<10), maxLine)
	var last *Record
	line := 0
	for lines.Scan() {
		line++
		text := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")))
		if len(text) == 0 {
			continue
		}
		record := new(Record)
		err := json.Unmarshal(text, record)
		if err == nil {
			err = follows(last, record)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
		sink.Observe(record)
		last = record
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("line %d: %w", line+1, err)
	}
	if last == nil || last.End == nil {
		return fmt.Errorf("line %d: the trace was cut short: it has no end record", line+1)
	}
	return nil
}

func follows(last, next *Record) error {
	switch {
	case last == nil && next.Start == nil:
		return errors.New("not a trace: the first record must be a start")
	case last == nil && next.Start.Format != Format:
		return fmt.Errorf("the trace has format %d, and this version reads format %d", next.Start.Format, Format)
	case last == nil:
		return nil
	case last.End != nil:
		return errors.New("a record follows the end")
	case next.ID <= last.ID || next.At < last.At:
		return fmt.Errorf("record %d is out of order", next.ID)
	}
	return nil
}

// Tee returns a Sink that gives each record to all of sinks, in order. It skips nil ones.
func Tee(sinks ...Sink) Sink {
	return SinkFunc(func(r *Record) {
		for _, sink := range sinks {
			if sink != nil {
				sink.Observe(r)
			}
		}
	})
}
