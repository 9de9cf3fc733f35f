package dialect

import (
	"bufio"
	"bytes"
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// SQLite applies a WAL to whichever file has the matching name, which corrupts a file that was restored after a crash.
// This file tests conditions that hold between every WAL and its own database, also during a checkpoint.
// See https://www.sqlite.org/fileformat.html for the offsets.

// DatabaseHeaderSize is the size of the header at the start of page 1.
const DatabaseHeaderSize = 100

const walHeaderSize, frameHeaderSize = 32, 24

type databaseHeader [DatabaseHeaderSize]byte

func (h databaseHeader) isWALMode() bool      { return h[18] == 2 }
func (h databaseHeader) pageCount() uint32    { return binary.BigEndian.Uint32(h[28:]) }
func (h databaseHeader) schemaCookie() uint32 { return binary.BigEndian.Uint32(h[40:]) }

// generation is PRAGMA user_version, which only incrementGeneration changes.
func (h databaseHeader) generation() int64 { return int64(binary.BigEndian.Uint32(h[60:])) }

// incrementGeneration writes page 1 to the WAL, with a value that an older copy of the database does not have.
func incrementGeneration(pool *sql.DB) error {
	var generation int32
	err := pool.QueryRowContext(context.Background(), "PRAGMA user_version").Scan(&generation)
	if err == nil {
		_, err = pool.ExecContext(context.Background(), fmt.Sprint("PRAGMA user_version = ", generation+1))
	}
	return err
}

// startGeneration gives the database file a generation that no earlier copy of it has, and the WAL the next one.
func startGeneration(pool *sql.DB) error {
	if err := incrementGeneration(pool); err != nil {
		return err
	}
	if _, err := runCheckpoint(pool, modePassive); err != nil {
		return err
	}
	return incrementGeneration(pool)
}

type walHeader [walHeaderSize]byte

// readWALHeader returns zeros if the WAL at path is empty or unreadable.
func readWALHeader(path string) (header walHeader) {
	_, _ = readFileStart(path, header[:])
	return header
}

// checkWAL returns an error if the WAL was written for another file, or another version of this one. It writes nothing.
func (f SQLiteFile) checkWAL() error {
	walPath := f.resolveWALPath()
	before, err := readFileHeaders(string(f), walPath)
	// SQLite itself discards the WAL of a missing or empty database, and a WAL without a header.
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, io.EOF) {
		return nil
	} else if err != nil {
		return err
	}
	summary, err := summarizeWAL(walPath)
	if err == nil && summary.belongsTo(before) {
		return nil
	}
	// If another process has changed the headers meanwhile, the WAL is in use.
	if after, _ := readFileHeaders(string(f), walPath); after != before {
		return nil
	} else if err != nil {
		return err
	}
	return fmt.Errorf("%s was written for a different file, and applying it would corrupt this one. If you replaced %s with a backup, "+
		"move %[1]s away; otherwise put back the file that it belongs to. Nothing was changed", walPath, string(f))
}

type fileHeaders struct {
	database     databaseHeader
	databaseSize int64
	wal          walHeader
}

func readFileHeaders(databasePath, walPath string) (headers fileHeaders, err error) {
	if _, err = readFileStart(walPath, headers.wal[:]); err == nil {
		headers.databaseSize, err = readFileStart(databasePath, headers.database[:])
	}
	return headers, err
}

func readFileStart(path string, buffer []byte) (fileSize int64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	if _, err := file.ReadAt(buffer, 0); err != nil {
		return 0, err
	}
	return file.Seek(0, io.SeekEnd)
}

// walSummary describes the committed frames of a WAL.
type walSummary struct {
	pageSize int64
	// pageCount is the size of the database after the last commit, or 0 if there is none.
	pageCount uint32
	hasPage   map[uint32]bool
	// first and last are from the first and last frames of page 1, if hasPage[1].
	first, last databaseHeader
}

func (w walSummary) belongsTo(headers fileHeaders) bool {
	database := headers.database
	if w.pageCount == 0 {
		return true
	}
	// A backup is not in WAL mode until a bot runs on it.
	if !database.isWALMode() {
		return false
	}
	lockBytePage := ConnectionRange.offset/w.pageSize + 1
	for page := headers.databaseSize/w.pageSize + 1; page <= int64(w.pageCount); page++ {
		if !w.hasPage[uint32(page)] && page != lockBytePage {
			return false
		}
	}
	if !w.hasPage[1] {
		return database.pageCount() == w.pageCount
	}
	// The database's page 1 is either one of the WAL's or their predecessor. VACUUM INTO increments the cookie of its copy.
	return database.schemaCookie() <= w.last.schemaCookie() &&
		w.first.generation()-1 <= database.generation() && database.generation() <= w.last.generation()
}

// summarizeWAL reads the frames that SQLite would recover: up to the last commit before an invalid salt or checksum.
func summarizeWAL(path string) (summary walSummary, err error) {
	file, err := os.Open(path)
	if err != nil {
		return summary, err
	}
	defer func() { _ = file.Close() }()
	reader, header := bufio.NewReaderSize(file, 1<<16), make([]byte, walHeaderSize)
	if _, err := io.ReadFull(reader, header); err != nil {
		return summary, err
	}
	checksum := walChecksum{byteOrder: binary.LittleEndian}
	if header[3]&1 == 1 {
		checksum.byteOrder = binary.BigEndian
	}
	summary.pageSize, summary.hasPage = int64(binary.BigEndian.Uint32(header[8:])), map[uint32]bool{}
	if checksum.add(header[:24]); !checksum.equals(header[24:]) || summary.pageSize < 512 || summary.pageSize > 1<<16 {
		return summary, nil
	}
	var pendingPages []uint32
	var pendingHeader databaseHeader
	for frame := make([]byte, frameHeaderSize+summary.pageSize); ; {
		if _, err := io.ReadFull(reader, frame); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return summary, nil
		} else if err != nil {
			return summary, err
		}
		checksum.add(frame[:8])
		if checksum.add(frame[frameHeaderSize:]); !checksum.equals(frame[16:]) || !bytes.Equal(frame[8:16], header[16:24]) {
			return summary, nil
		}
		page, pageCount := binary.BigEndian.Uint32(frame), binary.BigEndian.Uint32(frame[4:])
		if pendingPages = append(pendingPages, page); page == 1 {
			pendingHeader = databaseHeader(frame[frameHeaderSize:])
		}
		if isCommit := pageCount != 0; isCommit {
			if !summary.hasPage[1] {
				summary.first = pendingHeader
			}
			for _, page := range pendingPages {
				summary.hasPage[page] = true
			}
			summary.pageCount, summary.last, pendingPages = pageCount, pendingHeader, pendingPages[:0]
		}
	}
}

type walChecksum struct {
	byteOrder     binary.ByteOrder
	first, second uint32
}

func (c *walChecksum) add(data []byte) {
	for ; len(data) >= 8; data = data[8:] {
		c.first += c.byteOrder.Uint32(data) + c.second
		c.second += c.byteOrder.Uint32(data[4:]) + c.first
	}
}

func (c *walChecksum) equals(stored []byte) bool {
	return c.first == binary.BigEndian.Uint32(stored) && c.second == binary.BigEndian.Uint32(stored[4:])
}
