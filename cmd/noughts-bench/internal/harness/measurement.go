package harness

import (
	"cmp"
	"context"
	_ "embed" // for profilerSource
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/shirou/gopsutil/v4/process"
	"golang.org/x/sync/errgroup"

	"noughts/bots/bottest"
	"noughts/cmd/noughts/noughtstest"
)

// Latencies is a set of samples that is safe for concurrent use.
type Latencies struct {
	mu      sync.Mutex
	samples []time.Duration
}

// Add records one sample.
func (l *Latencies) Add(sample time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.samples = append(l.samples, sample)
}

func (l *Latencies) reset() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.samples = nil
}

// Count returns the number of samples.
func (l *Latencies) Count() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.samples)
}

// ComputeQuantile returns the sample at fraction, from 0 to 1, of the sorted samples. It panics if there is none.
func (l *Latencies) ComputeQuantile(fraction float64) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	slices.Sort(l.samples)
	return l.samples[int(fraction*float64(len(l.samples)-1))]
}

// FormatQuantile formats the result of ComputeQuantile in milliseconds.
func (l *Latencies) FormatQuantile(fraction float64) string {
	return FormatMillis(l.ComputeQuantile(fraction))
}

// ComputeMedian returns the middle value, or the greater of the two middle values.
func ComputeMedian[T cmp.Ordered](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

// MeasureDuration returns the wall time of one call of fn.
func MeasureDuration(fn func()) time.Duration {
	start := time.Now()
	fn()
	return time.Since(start)
}

// Sleep waits for d or until ctx is done, and returns ctx.Err().
func Sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// Mebibytes is an amount of memory.
type Mebibytes float64

func (m Mebibytes) String() string { return fmt.Sprintf("%.1f MiB", float64(m)) }

// Usage is the cumulative CPU time and the current resident memory of one process.
type Usage struct {
	CPUTime time.Duration
	Memory  Mebibytes
}

// ReadUsage returns the usage of the first replica.
func (e *Environment) ReadUsage(ctx context.Context) (Usage, error) {
	usage, err := ReadProcessUsage(ctx, e.Replicas[0].PID())
	return usage, e.WrapWithLog(err)
}

// ReadProcessUsage returns the usage of process pid. CPUTime has a resolution of 10 ms.
func ReadProcessUsage(ctx context.Context, pid int) (Usage, error) {
	proc, err := process.NewProcessWithContext(ctx, int32(pid))
	if err != nil {
		return Usage{}, err
	}
	times, err := proc.TimesWithContext(ctx)
	if err != nil {
		return Usage{}, err
	}
	memory, err := proc.MemoryInfoWithContext(ctx)
	if err != nil {
		return Usage{}, err
	}
	return Usage{time.Duration((times.User + times.System) * float64(time.Second)), Mebibytes(memory.RSS) / (1 << 20)}, nil
}

// MeasurePeakMemory samples the first replica for duration, and returns its highest resident memory.
func (e *Environment) MeasurePeakMemory(ctx context.Context, duration time.Duration) (peak Mebibytes, err error) {
	for deadline := time.Now().Add(duration); err == nil && time.Now().Before(deadline); err = Sleep(ctx, 100*time.Millisecond) {
		usage, err := e.ReadUsage(ctx)
		if err != nil {
			return 0, err
		}
		peak = max(peak, usage.Memory)
	}
	return peak, err
}

// ReadPreciseCPUTime returns the CPU time of process pid in nanosecond resolution. It returns zero except on Linux.
func ReadPreciseCPUTime(pid int) (total time.Duration) {
	statPaths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	for _, path := range statPaths {
		// Errors are ignored: a thread that has exited adds zero.
		var threadTime time.Duration
		stat, _ := os.ReadFile(path)
		_, _ = fmt.Sscan(string(stat), &threadTime)
		total += threadTime
	}
	return total
}

//go:embed profiler.go.txt
var profilerSource []byte

// BuildBot compiles the bot. If c.ProfileDir is set, it adds pprof through a build overlay, so that no
// released binary has it and the bot's line numbers stay unchanged, as profile-guided optimization requires.
func (c Config) BuildBot(ctx context.Context) (botPath string, err error) {
	if c.ProfileDir == "" {
		return noughtstest.BuildBinary(ctx, c.TempDir)
	}
	sourceDir, err := exec.CommandContext(ctx, "go", "list", "-f", "{{.Dir}}", "noughts/cmd/noughts").Output()
	if err != nil {
		return "", fmt.Errorf("find the bot's source directory: %w", err)
	}
	sourcePath, overlayPath := filepath.Join(c.TempDir, "profiler.go"), filepath.Join(c.TempDir, "overlay.json")
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {filepath.Join(strings.TrimSpace(string(sourceDir)), "profiler.go"): sourcePath}})
	if err := errors.Join(err, os.WriteFile(sourcePath, profilerSource, 0o644), os.WriteFile(overlayPath, overlay, 0o644), os.MkdirAll(c.ProfileDir, 0o755)); err != nil {
		return "", err
	}
	return noughtstest.BuildBinary(ctx, c.TempDir, "-overlay", overlayPath)
}

// StartProfile records a CPU profile for duration if ProfileDir is set. finishProfile waits for it, and
// then records a heap profile.
func (e *Environment) StartProfile(ctx context.Context, workload string, duration time.Duration) (finishProfile func() error) {
	if e.ProfileDir == "" {
		return func() error { return nil }
	}
	basePath := filepath.Join(e.ProfileDir, e.ProfilePrefix+"-"+workload)
	var group errgroup.Group
	group.Go(func() error {
		return e.saveProfile(ctx, fmt.Sprint("profile?seconds=", max(1, int(duration.Seconds()))), basePath+".cpu.pprof")
	})
	return func() error {
		return errors.Join(group.Wait(), e.saveProfile(ctx, "heap?gc=1", basePath+".heap.pprof"))
	}
}

func (e *Environment) saveProfile(ctx context.Context, endpoint, outputPath string) error {
	const logPrefix = "pprof at "
	lines := e.Replicas[0].FindLinesContaining(logPrefix)
	if len(lines) == 0 {
		return errors.New("the binary has no profiler: --profile builds its own binary, so omit --bot")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimPrefix(lines[0], logPrefix)+"/debug/pprof/"+endpoint, nil)
	if err != nil {
		return err
	}
	request.Close = true
	response, err := bottest.NewTransport(bottest.Loopback{}).RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	} else if response.StatusCode != http.StatusOK {
		return fmt.Errorf("pprof returned %s: %s", response.Status, body)
	}
	return os.WriteFile(outputPath, body, 0o644)
}
