package main
import ("context";"fmt";"time";"math";"slices";"os";"strings";"strconv";"flag";"syscall";"runtime/pprof"
"github.com/swarmbench/swarmbench/algorithms"
"github.com/swarmbench/swarmbench/datasets"
)
func must[T any](v T,e error)T{if e!=nil{panic(e)};return v}
func cpu() float64{var r syscall.Rusage; syscall.Getrusage(0,&r); return float64(r.Utime.Nano()+r.Stime.Nano())/1e9}
func main(){
 mode:=flag.String("mode","ert","");obj:=flag.String("o","sse","");runs:=flag.Int("n",10,"");tm:=flag.Duration("t",0,"");gap:=flag.Float64("gap",1e-4,"");passes:=flag.Float64("p",0,"");prof:=flag.String("prof","","");quiet:=flag.Bool("q",false,"")
 flag.Parse()
 if *prof!=""{pprof.StartCPUProfile(must(os.Create(*prof)));defer pprof.StopCPUProfile()}
 o:=must(algorithms.ParseObjective(*obj))
 ms:=strings.Split(flag.Arg(0),","); geo:=make([]float64,len(ms)); specs:=flag.Args()[1:]
 for _,s:=range specs{
  s,bs,_:=strings.Cut(s,"@")
  in:=must(datasets.NewLoader().Load(context.Background(),s)); data:=must(algorithms.NewData(in.Data))
  best,_,_:=in.BestUnder(o.String(),in.K); if bs!=""{best,_=strconv.ParseFloat(bs,64)}
  line:=fmt.Sprintf("%-16s",s)
  for mi,name:=range ms{ m:=must(algorithms.Parse(name))
   if *mode=="ert"{ hits:=0; c0:=cpu()
    for seed:=uint64(0);hits<*runs&&cpu()-c0<tm.Seconds();seed++{
     ctx,cancel:=context.WithCancel(context.Background())
     go func(){ for ctx.Err()==nil{ time.Sleep(50*time.Millisecond); if cpu()-c0>=tm.Seconds(){cancel()}}}()
     algorithms.Solve(ctx,m,data,algorithms.Options{K:in.K,Seed:seed,Objective:o,Budget:algorithms.Budget{Passes:1e12},Observe:func(p algorithms.Progress)bool{ if p.Objective<=best*(1+*gap){hits++;return true};return false}})
     cancel()}
    t:=1e3*(cpu()-c0)/math.Max(1,float64(hits)); geo[mi]+=math.Log(t)/float64(len(specs))
    line+=fmt.Sprintf(" | %9.3f ms %3d",t,hits)
   } else { var cs []float64; hits:=0; c0:=cpu(); ps:=0.0
    for seed:=range uint64(*runs){ r:=must(algorithms.Solve(context.Background(),m,data,algorithms.Options{K:in.K,Seed:seed,Objective:o,Budget:algorithms.Budget{Time:*tm,Passes:*passes}})); c:=data.Cost(o,r.Centers); cs=append(cs,c); ps+=r.Passes}
    slices.Sort(cs); b:=best; if b==0{b=cs[0]}; mean:=0.0
    for _,c:=range cs{ if c<=b*(1+1e-9){hits++}; mean+=(c/b-1)/float64(*runs)}
    line+=fmt.Sprintf(" | min %.12g mean gap %.2e hits %3d %7.1fms %6.0fp",cs[0],mean,hits,1e3*(cpu()-c0)/float64(*runs),ps/float64(*runs))
   }}
  if !*quiet{fmt.Println(line)}}
 if *mode=="ert"{ for i:=range geo{fmt.Printf("%s %.3f  ",ms[i],math.Exp(geo[i]))}; fmt.Println()}
}
