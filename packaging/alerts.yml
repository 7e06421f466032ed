# Example Prometheus alert rules for the metrics that charsetd writes to its `metrics-file`.
groups:
  - name: charsetd
    rules:
      - alert: CharsetdDown
        # The file outlives the daemon, so only its age shows that the daemon is gone.
        expr: time() - charsetd_updated_timestamp_seconds > 120
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "charsetd on {{ $labels.instance }} has stopped updating its metrics"

      - alert: CharsetdFolderInTrouble
        expr: charsetd_trouble > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Hot folder {{ $labels.folder }} cannot be served; `charsetd status` says why"

      - alert: CharsetdFilesWaiting
        expr: charsetd_oldest_waiting_seconds > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "A file has waited {{ $value | humanizeDuration }} in {{ $labels.folder }}"

      - alert: CharsetdFilesHeld
        expr: charsetd_held_files > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "Held files in {{ $labels.folder }} need a decision; `charsetd held` lists them"

      - alert: CharsetdLossyDelivery
        expr: increase(charsetd_files_total{status="lossy"}[1h]) > 0
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.folder }} delivered files with replaced characters"

      - alert: CharsetdExecFailing
        expr: increase(charsetd_exec_failures_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "The exec program of {{ $labels.folder }} fails; `charsetd status` shows the last failure"
