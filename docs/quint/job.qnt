// ENGINE: builtin
module job {
  var done: bool
  action init = done' = false
  action finish = all { not(done), done' = true }
  action step = any { finish, all { done, done' = done } }
  temporal finishes = eventually(done)
  temporal finishesIfFair = weakFair(finish, done) implies finishes
}
