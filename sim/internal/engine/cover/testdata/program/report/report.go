package report

func Point(id uint64) { println("point", id) }
