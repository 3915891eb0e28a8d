package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
)

// PodExec does what client-go's executors do over a connection of their own, as one request.
func PodExec(ctx context.Context, url string, stdin io.Reader, stdout, stderr io.Writer) (exitCode int, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, io.NopCloser(stdin))
	if err != nil {
		return 0, err
	}
	if stdin == nil {
		request.Body = nil
	}
	response, err := new(http.Transport).RoundTrip(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	var answer struct {
		Stdout, Stderr string
		ExitCode       int
		// Message is that of the API server's refusal.
		Message string
	}
	if err = json.NewDecoder(response.Body).Decode(&answer); response.StatusCode != http.StatusOK {
		return 0, fmt.Errorf("unable to upgrade connection: %s", answer.Message)
	}
	if err == nil && stdout != nil {
		_, err = io.WriteString(stdout, answer.Stdout)
	}
	if err == nil && stderr != nil {
		_, err = io.WriteString(stderr, answer.Stderr)
	}
	return answer.ExitCode, err
}
