package source

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// once gives what produce gave the first time that any process of this user asked with these inputs.
// The output may hold Secrets, so it is stored under a key that only the inputs give.
func once(inputs []byte, produce func() ([]byte, error)) ([]byte, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	key := sha256.Sum256(append([]byte("key"), inputs...))
	name := sha256.Sum256(key[:])
	path := filepath.Join(cache, "reconsim", "rendered", hex.EncodeToString(name[:]))
	block, err := aes.NewCipher(key[:])
	if err != nil {
		return nil, err
	}
	box, err := cipher.NewGCMWithRandomNonce(block)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(path); err != nil {
		output, err := produce()
		if err == nil {
			err = createOnce(path, box.Seal(nil, nil, output, nil))
		}
		if err != nil {
			return nil, err
		}
	}
	sealed, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	output, err := box.Open(nil, nil, sealed, nil)
	if err != nil {
		return nil, fmt.Errorf("%s is damaged; delete it", path)
	}
	return output, nil
}

// createOnce writes a whole file, unless another process has been quicker.
func createOnce(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "partial-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(data)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	if err := os.Link(file.Name(), path); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}
