// VERIFY-ARGS: --invariant=small --max-steps=4
module till {
  import drawer.* from "./drawer"
  import drawer as Drawer from "./drawer"

  action init = any { coins' = 0, Drawer::coins' = 2 }
  action step = coins' = if (coins == 2) 3 else coins
  val small = Drawer::coins < 3
}
