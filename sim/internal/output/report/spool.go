package report

import (
	"bytes"
	"io"
	"os"
)

// spoolMemory is how much of a trace is held in memory before it moves to disk.
const spoolMemory = 16 << 20

// A spool holds a trace until its Secret values are known. On disk it has no name, so a
// killed process leaves nothing behind.
type spool struct {
	dir    string
	memory bytes.Buffer
	file   *os.File
	named  bool // the system would not unlink an open file
}

func (s *spool) Write(p []byte) (int, error) {
	if s.file == nil && s.memory.Len()+len(p) <= spoolMemory {
		return s.memory.Write(p)
	}
	if s.file == nil {
		file, err := os.CreateTemp(s.dir, "trace-*.partial")
		if err != nil {
			return 0, err
		}
		s.file, s.named = file, os.Remove(file.Name()) != nil
	}
	return s.file.Write(p)
}

// reader gives all that was written.
func (s *spool) reader() (io.Reader, error) {
	head := bytes.NewReader(s.memory.Bytes())
	if s.file == nil {
		return head, nil
	}
	_, err := s.file.Seek(0, io.SeekStart)
	return io.MultiReader(head, s.file), err
}

func (s *spool) discard() {
	if s.file != nil {
		_ = s.file.Close()
		if s.named {
			_ = os.Remove(s.file.Name())
		}
	}
	*s = spool{dir: s.dir}
}
