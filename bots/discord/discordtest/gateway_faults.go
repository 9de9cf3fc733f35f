package discordtest

func (s *Server) forEachConn(action func(*gatewayConn)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, session := range s.sessions {
		if session.conn != nil {
			action(session.conn)
		}
	}
}

// DropConnections closes the gateway connections without a close frame.
func (s *Server) DropConnections() { s.forEachConn(func(conn *gatewayConn) { conn.disconnect() }) }

// StallConnections leaves the current connections open, but sends nothing more on them.
func (s *Server) StallConnections() { s.forEachConn(func(conn *gatewayConn) { conn.isStalled = true }) }

// RequestReconnect sends the Reconnect opcode on every connection.
func (s *Server) RequestReconnect() {
	s.forEachConn(func(conn *gatewayConn) { conn.send(frame{Op: opReconnect}) })
}

// EndSessions closes every connection with code and deletes the sessions.
func (s *Server) EndSessions(code int) {
	s.forEachConn(func(conn *gatewayConn) { conn.send(frame{closeCode: code}) })
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.sessions)
}

// InvalidateSessionsUntilRestored deletes the sessions and sends Invalid Session, also to every identify until restore is called.
func (s *Server) InvalidateSessionsUntilRestored() (restore func()) {
	s.forEachConn(func(conn *gatewayConn) { conn.send(invalidSessionFrame) })
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.sessions)
	s.invalidatesIdentifies = true
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.invalidatesIdentifies = false
	}
}

// RejectConnections closes every current and future connection with code. Code 0 accepts connections again.
func (s *Server) RejectConnections(code int) {
	s.mu.Lock()
	s.rejectCloseCode = code
	s.mu.Unlock()
	if code != 0 {
		s.EndSessions(code)
	}
}

// SetShardCount changes the required shard count and ends the sessions with close code 4011.
func (s *Server) SetShardCount(shardCount int) {
	s.mu.Lock()
	s.options.ShardCount = shardCount
	s.mu.Unlock()
	s.EndSessions(4011)
}

// HandshakeCounts returns the numbers of identifies and resumes received.
func (s *Server) HandshakeCounts() (identifyCount, resumeCount int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return dailyIdentifyLimit - s.remainingIdentifies, s.resumeCount
}

// HeartbeatCount returns the number of heartbeats received.
func (s *Server) HeartbeatCount() int { return int(s.heartbeatCount.Load()) }

// StallShard is StallConnections for one shard.
func (s *Server) StallShard(shardID int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, session := range s.sessions {
		if session.shardID == shardID && session.conn != nil {
			session.conn.isStalled = true
		}
	}
}

// RequestHeartbeat sends the Heartbeat opcode on every connection.
func (s *Server) RequestHeartbeat() {
	s.forEachConn(func(conn *gatewayConn) { conn.send(frame{Op: opHeartbeat}) })
}

// RequestResume sends a resumable Invalid Session on every connection.
func (s *Server) RequestResume() {
	s.forEachConn(func(conn *gatewayConn) { conn.send(frame{Op: opInvalidSession, Data: []byte("true")}) })
}

// SetResumeURLDown sets whether connections to resume_gateway_url fail.
func (s *Server) SetResumeURLDown(isDown bool) { s.isResumeURLDown.Store(isDown) }
